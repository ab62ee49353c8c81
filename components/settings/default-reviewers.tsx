import { type ReactNode, useState } from "react";
import { api } from "@/lib/api/client";
import { Form } from "../account/form";
import { TextField } from "../ui/field";
import { ErrorNotice } from "../ui/notice";
import { useAction } from "../ui/use-action";
import { useQuery } from "../ui/use-query";
import { PeoplePicker } from "./people-picker";
import { Row, Rows } from "./rows";
import { Loaded, Section } from "./section";

export function DefaultReviewersSection(): ReactNode {
  const query = useQuery("GET /default-reviewers", {});
  const members = useQuery("GET /members", {}).data?.members ?? [];
  /** Projects named here. The server knows of one only once it has a review or a reviewer. */
  const [named, setNamed] = useState<string[]>([]);
  const save = useAction((project: string, userIds: string[]) =>
    api("PUT /default-reviewers", { project, userIds }).then(query.reload),
  );
  return (
    <Section
      title="Default reviewers"
      description="They are asked to review whatever is submitted for a project. An agent’s plan belongs to the project that is named after its repository."
    >
      <Loaded query={query}>
        {({ projects }) => (
          <Rows empty="No projects yet. Add one, or let an agent submit a plan.">
            {[...new Set([...projects.map(({ project }) => project), ...named])].map((project) => (
              <Row key={project} title={project}>
                <PeoplePicker
                  label="Add a reviewer"
                  people={members.filter(({ role }) => role !== "viewer")}
                  chosen={projects.find((known) => known.project === project)?.userIds ?? []}
                  busy={save.busy || query.loading}
                  onChange={(userIds) => save.run(project, userIds)}
                />
              </Row>
            ))}
          </Rows>
        )}
      </Loaded>
      <ErrorNotice error={save.error} />
      <Form<"project">
        layout="row"
        submitLabel="Add project"
        onSubmit={async ({ project }, form) => {
          setNamed([...named, project.trim()]);
          form.reset();
        }}
      >
        <TextField label="Project" name="project" autoComplete="off" pattern=".*\S.*" required />
      </Form>
    </Section>
  );
}
