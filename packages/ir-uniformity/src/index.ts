/** Says which values and blocks of a GPU kernel are uniform in a group, a wave or a quad. */
export {};
