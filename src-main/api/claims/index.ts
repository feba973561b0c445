export const claimsMethods = {};
