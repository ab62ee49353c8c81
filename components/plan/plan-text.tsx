import { memo, type ReactNode, useState } from "react";
import { claimedHtml, type HtmlClaim } from "./html-handover";

interface PlanTextProps {
  html: HtmlClaim;
  attach: (root: HTMLElement) => () => void;
}

export const PlanText = memo(function PlanText({ html, attach }: PlanTextProps): ReactNode {
  // The browser has it in the page. React needs a copy in case it has to render that afresh.
  const [inner] = useState(() => ({
    __html: claimedHtml(html) ?? document.querySelector("article.plan")!.innerHTML,
  }));
  return (
    <article
      ref={attach}
      aria-label="Plan"
      tabIndex={0}
      className="plan outline-none"
      dangerouslySetInnerHTML={inner}
    />
  );
});
