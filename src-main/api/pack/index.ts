export const packMethods = {};
