export const armTargets = [];
