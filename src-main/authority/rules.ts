import type { Policy, Power } from '../facts/policy.ts';

/** A policy, ready to be asked. */
export class Rules {
  readonly #powers: ReadonlyMap<string, readonly Power[]>;
  readonly #gated: ReadonlySet<string>;

  constructor({ roles, gated_stages }: Policy) {
    this.#powers = new Map(Object.entries(roles).map(([role, has]) => [role.toLowerCase(), has]));
    this.#gated = new Set(gated_stages.map((stage) => stage.toLowerCase()));
  }

  /** Undefined for a role that the policy lacks. */
  mayAdjudicate(role: string | undefined): boolean | undefined {
    return this.#powers.get(role?.toLowerCase() ?? '')?.includes('adjudicate');
  }

  isGated(stage: string | undefined): boolean {
    return this.#gated.has(stage?.toLowerCase() ?? '');
  }
}
