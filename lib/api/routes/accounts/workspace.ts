/** The caller's workspace: their token's, or the one that their browser has open. */
import { z } from "zod";
import { listProjects, setDefaultReviewers } from "@/lib/access/default-reviewers";
import { Name, RoleName } from "@/lib/access/fields";
import { changeRole, listMembers, removeMember } from "@/lib/access/workspaces/members";
import { readWorkspace, updateWorkspace } from "@/lib/access/workspaces/settings";
import { createWorkspace, switchWorkspace } from "@/lib/access/workspaces/workspaces";
import { Id, storableText } from "@/lib/model/fields";
import { route } from "../../route";
import { ById, noContent, Nothing } from "./shapes";

const Domain = z
  .string()
  .trim()
  .toLowerCase()
  .overwrite((text) => text.replace(/^@/, ""))
  .regex(z.regexes.domain, "must be a domain such as example.com");

const distinct = (items: string[]): string[] => [...new Set(items)];

const Settings = z.object({
  name: Name,
  requiredApprovals: z.int().min(0).max(20),
  labels: z.array(Name).max(30).overwrite(distinct),
  domains: z.array(Domain).max(30).overwrite(distinct),
});

const Project = z.object({
  project: storableText(1024).trim().min(1),
  userIds: z.array(Id).max(100),
});

export const workspaceRoutes = {
  "POST /workspaces": route({
    summary: "Create a workspace of your own",
    input: z.object({ name: Name }),
    output: ById,
    statuses: [201],
    run: async ({ name }, { actor }) => ({ id: await createWorkspace(actor, name) }),
  }),

  "POST /workspaces/:id/open": route({
    summary: "Switch this browser to another of your workspaces",
    input: ById,
    ...noContent,
    run: ({ id }, { actor }) => switchWorkspace(actor, id),
  }),

  "GET /workspace": route({
    summary: "Read the workspace's settings, and your role in it",
    input: Nothing,
    output: Settings.extend({ id: Id, name: z.string(), role: RoleName }),
    run: (_, { actor }) => readWorkspace(actor),
  }),

  "PATCH /workspace": route({
    summary: "Change the workspace's name, required approvals, labels or admitted domains",
    input: Settings.partial(),
    ...noContent,
    run: (changes, { actor }) => updateWorkspace(actor, changes),
  }),

  "GET /members": route({
    summary: "List the workspace's people",
    input: Nothing,
    output: z.object({
      members: z.array(z.object({ id: Id, name: z.string(), email: z.string(), role: RoleName })),
    }),
    run: async (_, { actor }) => ({ members: await listMembers(actor) }),
  }),

  "PATCH /members/:id": route({
    summary: "Change someone's role",
    input: ById.extend({ role: RoleName }),
    ...noContent,
    run: ({ id, role }, { actor }) => changeRole(actor, id, role),
  }),

  "DELETE /members/:id": route({
    summary: "Remove someone from the workspace, or leave it. Their notes stay",
    input: ById,
    ...noContent,
    run: ({ id }, { actor }) => removeMember(actor, id),
  }),

  "GET /default-reviewers": route({
    summary: "List the workspace's projects, and whom a new review of each asks",
    input: Nothing,
    output: z.object({ projects: z.array(Project) }),
    run: async (_, { actor }) => ({ projects: await listProjects(actor) }),
  }),

  "PUT /default-reviewers": route({
    summary: "Set a project's default reviewers",
    input: Project,
    ...noContent,
    run: (input, { actor }) => setDefaultReviewers(actor, input),
  }),
};
