export const riscvTargets = [];
