//! Digits that leave the peers of some variables, by masks that cover all the domains at once.

use super::domains::{CHUNK, Chunk, Domain, Domains, VariableId, vectors};
use crate::model::Peers;
use crate::search::lanes::Lanes;
use std::ops::Range;

#[derive(Default)]
pub(super) struct PeerMasks {
    /// For each variable in turn, a word of ones for each of its peers.
    masks: Vec<Chunk>,
    /// No variable beyond so many chunks has a peer.
    chunks: usize,
    /// By variable: the chunks that its peers are in.
    spans: Vec<Range<usize>>,
}

impl PeerMasks {
    pub fn new<const WORDS: usize>(peers: &Peers<WORDS>, variable_count: usize) -> PeerMasks {
        let last = (0..variable_count).rfind(|&variable| !peers.of(variable).is_empty());
        let chunks = last.unwrap_or(0) / CHUNK + 1;
        let mut masks = vec![Chunk([0; CHUNK]); variable_count * chunks];
        let mut spans = Vec::with_capacity(variable_count);
        for (variable, mask) in masks.chunks_mut(chunks).enumerate() {
            let mut span = chunks..0;
            for peer in peers.of(variable).iter() {
                mask[peer / CHUNK].0[peer % CHUNK] = Domain::MAX;
                span = span.start.min(peer / CHUNK)..peer / CHUNK + 1;
            }
            spans.push(span);
        }
        PeerMasks { masks, chunks, spans }
    }

    /// Each of the digits is in one of the variables, which have these domains. So it is added to
    /// the removals of every variable that differs from all of its places.
    #[inline(always)]
    pub fn point<V: Lanes>(
        &self,
        variables: &[VariableId],
        domains: &[Domain],
        digits: Domain,
        removals: &mut Domains,
    ) {
        for chunk in self.spans[variables[0].index()].clone() {
            for start in vectors::<V>() {
                let mut leaving = V::splat(digits);
                for (variable, &domain) in variables.iter().zip(domains) {
                    let peers = &self.masks[variable.index() * self.chunks + chunk].0;
                    leaving = leaving.without(V::splat(domain).without(V::load(&peers[start..])));
                }
                let removals = &mut removals.chunk(chunk)[start..];
                (V::load(removals) | leaving).store(removals);
            }
        }
    }
}
