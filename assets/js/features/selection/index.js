/** The Selection tab: what marks some points, and whether to trust them. */

export {};
