import type { ReactNode } from "react";
import { CardPage } from "../ui/card-page";
import { ErrorNotice } from "../ui/notice";
import { Loading } from "../ui/spinner";
import { TextLink } from "./text-link";

/** What a link's page shows until its secret has been looked up, and if that fails. */
export function LinkPending({ title, error }: { title: string; error?: string }): ReactNode {
  return (
    <CardPage title={title}>
      {error ? (
        <>
          <ErrorNotice error={error} />
          <TextLink href="/">Go to Planroom</TextLink>
        </>
      ) : (
        <Loading />
      )}
    </CardPage>
  );
}
