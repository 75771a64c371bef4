/** A lecturer's list of demonstrations, and a student's homework. */

export {};
