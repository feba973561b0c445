export interface LossQuestion {
  readonly title: string;
  /** What would be lost. */
  readonly message: string;
  /** The verb on the button that goes ahead. */
  readonly action: string;
}

/** The question that the frame shows, and where its answer goes. */
class Confirmation {
  pending = $state.raw<LossQuestion & { readonly answer: (isAgreed: boolean) => void }>();
}

export const confirmation = new Confirmation();

/** Asks before work is lost. True if the user agrees to lose it. */
export async function confirmLoss(question: LossQuestion): Promise<boolean> {
  if (confirmation.pending) return false;
  const { promise, resolve } = Promise.withResolvers<boolean>();
  confirmation.pending = { ...question, answer: resolve };
  const isAgreed = await promise;
  confirmation.pending = undefined;
  return isAgreed;
}
