/** What the audit log calls a person once they are deleted. */
export const pseudonymOf = (personId: string): string => `deleted person ${personId.slice(-8)}`;
