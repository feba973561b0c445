const MIB = 1024 * 1024;

/** Set well above what real evidence needs, so that a runaway file is refused quickly. */
export const LIMITS = {
  recordBytes: 32 * MIB,
  /** For formats that must be parsed in one piece. */
  wholeFileBytes: 128 * MIB,
  nestingDepth: 200,
  yamlAliases: 100,
  archiveMembers: 200_000,
  /** An archive may expand to the larger of these two. */
  expansionRatio: 200,
  expansionFloorBytes: 256 * MIB,
} as const;

export function allowedExpansion(packedBytes: number): number {
  return Math.max(LIMITS.expansionFloorBytes, packedBytes * LIMITS.expansionRatio);
}
