import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { CardPage } from "@/components/ui/card-page";

export default function NotFound(): ReactNode {
  return (
    <CardPage
      title="Nothing here"
      description="The link may be mistyped, the review may have been deleted, or it may belong to a workspace that you are not in. Ask whoever sent it for an invitation."
    >
      <a href="/" className={buttonClass("secondary")}>
        Go to your reviews
      </a>
    </CardPage>
  );
}
