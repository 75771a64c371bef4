/** A live room, in which phones follow the projector. */

export {};
