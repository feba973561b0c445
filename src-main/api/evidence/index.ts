export const evidenceMethods = {};
