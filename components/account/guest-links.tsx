import { type ReactNode, useState } from "react";
import { api } from "@/lib/api/client";
import { expiry, RemoveButton, Row, Rows } from "../settings/rows";
import { Loaded } from "../settings/section";
import { CopyField } from "../ui/copy-button";
import { Field, Select } from "../ui/field";
import { useQuery } from "../ui/use-query";
import { ExpiryField } from "./fields";
import { Form } from "./form";

export function GuestLinks({ reviewId: id }: { reviewId: string }): ReactNode {
  const query = useQuery("GET /reviews/:id/guest-links", { id });
  const [made, setMade] = useState<{ id: string; url: string }>();
  return (
    <section className="flex flex-col gap-3 border-t pt-4">
      <div>
        <h3 className="font-medium">Guest links</h3>
        <p className="mt-0.5 text-[13px] text-muted">
          A guest needs no account. They see all of this review’s versions and threads, and nothing
          else of the workspace.
        </p>
      </div>
      <Form<"can" | "days">
        layout="row"
        submitLabel="Create link"
        onSubmit={async ({ can, days }) => {
          const terms = { canComment: can === "comment", days: Number(days) };
          setMade(await api("POST /reviews/:id/guest-links", { id, ...terms }));
          query.reload();
        }}
      >
        <Field label="Guests can">
          {(control) => (
            <Select {...control} name="can">
              <option value="read">Read</option>
              <option value="comment">Comment</option>
            </Select>
          )}
        </Field>
        <ExpiryField />
      </Form>
      <Loaded query={query}>
        {({ links }) => (
          <>
            {made && links.some((link) => link.id === made.id) && (
              <CopyField label="Guest link" value={made.url} />
            )}
            <Rows>
              {links.map(({ id: linkId, canComment, expiresAt, guests }) => (
                <Row
                  key={linkId}
                  title={canComment ? "Link to comment" : "Link to read"}
                  detail={`${expiry(expiresAt)} · ${guests.join(", ") || "Not used yet"}`}
                >
                  <RemoveButton
                    label="Revoke"
                    title="Revoke this guest link?"
                    onConfirm={() =>
                      api("DELETE /reviews/:id/guest-links/:linkId", { id, linkId }).then(
                        query.reload,
                      )
                    }
                  >
                    Its guests lose access at once. Their notes stay.
                  </RemoveButton>
                </Row>
              ))}
            </Rows>
          </>
        )}
      </Loaded>
    </section>
  );
}
