/** Every action of the audit log, with the words that it is shown in. */
export const AUDIT_ACTIONS = {
  "person.added": "Added person",
  "person.invited": "Invited",
  "person.changed": "Changed person",
  "person.deleted": "Deleted person",
  "password.reset": "Made password reset link",
  "password.set": "Set password",
  "token.created": "Created token",
  "token.revoked": "Revoked token",
  "settings.changed": "Changed settings",
  "excerpts.read": "Saw team excerpts",
  "session.opened": "Opened session",
  "session.shared": "Shared session",
  "session.unshared": "Stopped sharing session",
  "session.deleted": "Deleted session",
  "data.exported": "Exported",
  "data.redacted": "Masked stored sessions",
  "data.expired": "Expired data",
  "data.restored": "Restored backup",
} as const;
export type AuditAction = keyof typeof AUDIT_ACTIONS;
