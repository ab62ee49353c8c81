"use client";

import { type ReactNode, useId } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/field";
import { ErrorNotice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { api } from "@/lib/api/client";
import { LIMITS } from "@/lib/model/limits";

interface DetailsDialogProps {
  review: { id: string; title: string; tags: string[] };
  onClose: () => void;
}

export function DetailsDialog({ review, onClose }: DetailsDialogProps): ReactNode {
  const formId = useId();
  const save = useAction(async (form: FormData) => {
    const tags = String(form.get("tags"))
      .split(/[,，、]/)
      .map((tag) => tag.trim().replace(/^#/, ""))
      .filter(Boolean);
    await api("PATCH /reviews/:id", { id: review.id, title: String(form.get("title")), tags });
    onClose();
  });
  return (
    <Dialog
      title="Title and tags"
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" form={formId} variant="primary" busy={save.busy}>
            Save
          </Button>
        </>
      }
    >
      <form
        id={formId}
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          void save.run(new FormData(event.currentTarget));
        }}
      >
        <TextField
          label="Title"
          name="title"
          required
          maxLength={LIMITS.titleLength}
          defaultValue={review.title}
        />
        <TextField
          label="Tags"
          name="tags"
          hint="Separated by commas."
          defaultValue={review.tags.join(", ")}
        />
        <ErrorNotice error={save.error} />
      </form>
    </Dialog>
  );
}
