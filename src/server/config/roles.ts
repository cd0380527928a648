export const roles = ['ingress', 'worker', 'api'] as const;
export type Role = (typeof roles)[number];
