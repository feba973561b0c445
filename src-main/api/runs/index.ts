export const runsMethods = {};
