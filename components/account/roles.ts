export const ROLES = {
  admin: { name: "Admin", can: "review, and manage the workspace and its people" },
  member: { name: "Member", can: "create reviews, comment and give verdicts" },
  viewer: { name: "Viewer", can: "read reviews and their threads" },
};

export type RoleId = keyof typeof ROLES;
