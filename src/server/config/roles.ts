export const roles = ['ingress', 'worker', 'api'] as const;
export type ProcessRole = (typeof roles)[number];
