import { type ReactNode, useState } from "react";
import { api, type OutputOf } from "@/lib/api/client";
import { PeoplePicker } from "../settings/people-picker";
import { Field, Select } from "../ui/field";
import { ErrorNotice } from "../ui/notice";
import { useAction } from "../ui/use-action";

type Access = OutputOf<"GET /reviews/:id/access">;

export function Restriction({
  reviewId: id,
  initial,
}: {
  reviewId: string;
  initial: Access;
}): ReactNode {
  const [{ restricted, people }, setAccess] = useState(initial);
  const save = useAction(async (change: { restricted: boolean; userIds: string[] }) => {
    await api("PUT /reviews/:id/access", { id, ...change });
    setAccess(await api("GET /reviews/:id/access", { id }));
  });
  const chosen = people.filter(({ granted }) => granted).map((person) => person.id);
  return (
    <>
      <Field label="Teammates">
        {(control) => (
          <Select
            {...control}
            value={restricted ? "named" : "all"}
            onChange={({ target }) =>
              save.run({ restricted: target.value === "named", userIds: chosen })
            }
          >
            <option value="all">Everyone in the workspace</option>
            <option value="named">Only people named here</option>
          </Select>
        )}
      </Field>
      {restricted && (
        <PeoplePicker
          label="Add a person"
          people={people}
          chosen={chosen}
          fixed={people.find(({ owner }) => owner)?.id}
          busy={save.busy}
          onChange={(userIds) => save.run({ restricted, userIds })}
        />
      )}
      <ErrorNotice error={save.error} />
    </>
  );
}
