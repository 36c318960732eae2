// What `build` declares before the service worker's text.

declare const BUILD: string;
declare const FILES: string[];
