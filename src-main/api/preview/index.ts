export const previewMethods = {};
