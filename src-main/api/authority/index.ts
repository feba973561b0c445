export const authorityMethods = {};
