export const integrityMethods = {};
