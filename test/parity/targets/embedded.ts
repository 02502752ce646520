export const embeddedTargets = [];
