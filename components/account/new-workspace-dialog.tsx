"use client";

import type { ReactNode } from "react";
import { api } from "@/lib/api/client";
import { Dialog } from "../ui/dialog";
import { TextField } from "../ui/field";
import { Form } from "./form";
import { openWorkspace } from "./workspace-switch";

export function NewWorkspaceDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog
      title="New workspace"
      description="It has its own people and reviews. You will be its admin."
      onClose={onClose}
    >
      <Form<"name">
        layout="page"
        submitLabel="Create workspace"
        onSubmit={async ({ name }) => openWorkspace((await api("POST /workspaces", { name })).id)}
      >
        <TextField label="Workspace name" name="name" autoComplete="off" required />
      </Form>
    </Dialog>
  );
}
