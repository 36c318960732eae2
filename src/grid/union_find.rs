//! Disjoint sets of the numbers from 0.

/// The root of each set is its least member.
pub(crate) struct UnionFind {
    parents: Vec<usize>,
}

impl UnionFind {
    /// Each of so many numbers in a set of its own.
    pub fn new(count: usize) -> UnionFind {
        UnionFind { parents: (0..count).collect() }
    }

    pub fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub fn join(&mut self, one: usize, other: usize) {
        let roots = [self.root(one), self.root(other)];
        self.parents[roots[0].max(roots[1])] = roots[0].min(roots[1]);
    }
}
