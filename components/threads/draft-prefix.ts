/** Starts the key of all unfinished text in local storage, which is how signing out finds it. */
export const DRAFT_PREFIX = "planroom:draft:";
