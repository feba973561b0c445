/** The levels of a finding, the graver first. */
export const FINDING_LEVELS = ['incident', 'notice'] as const;
