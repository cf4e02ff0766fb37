// Bare Node, which both imports are measured over.
export {};
