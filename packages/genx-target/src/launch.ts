/** This target's built-ins for a launch. An entry point of its own, so that no other command loads them. */
export {};
