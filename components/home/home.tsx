"use client";

import { Bot } from "lucide-react";
import type { ReactNode } from "react";
import { ErrorNotice } from "@/components/ui/notice";
import type { Facets } from "@/lib/reviews/record/facets";
import type { ReviewList } from "@/lib/reviews/record/list-reviews";
import type { Overview } from "@/lib/reviews/record/overview";
import { BinNotice } from "./bin-notice";
import { EmptyList } from "./empty-list";
import { FilterBar } from "./filter-bar";
import { type Filters, useBrowsing } from "./filters";
import { HomeKeys } from "./home-keys";
import { NewReview } from "./new-review";
import { Pager } from "./pager";
import { ReviewRows } from "./review-rows";
import { useLiveQuery } from "./use-live-query";

const REFRESH_MS = 2_500;
/** For what is costly to ask and seldom changes. */
const SLOW_REFRESH_MS = 20_000;

interface HomeProps {
  initial: { filters: Filters; list: ReviewList; overview: Overview; facets: Facets };
}

export function Home({ initial }: HomeProps): ReactNode {
  const browsing = useBrowsing(initial.filters);
  const { filters, filter } = browsing;
  const overview = useLiveQuery("GET /overview", {}, initial.overview, REFRESH_MS);
  const facets = useLiveQuery("GET /facets", {}, initial.facets, SLOW_REFRESH_MS);
  const pace = filters.q ? SLOW_REFRESH_MS : REFRESH_MS;
  const list = useLiveQuery("GET /reviews", { ...filters, files: false }, initial.list, pace);
  const onChanged = (): void => [list, overview, facets].forEach(({ reload }) => reload());

  const { urgent, canCreate } = overview.data;
  const shown = list.input;
  const { reviews, nextCursor } = list.data;
  // A search shows its own hit in each review, so only a plain list leaves out those on top.
  const rest = shown.q ? reviews : reviews.filter(({ id }) => !urgent.some((top) => top.id === id));

  return (
    <>
      {urgent.length > 0 && (
        <section aria-labelledby="urgent" className="flex flex-col gap-2">
          <h2 id="urgent" className="flex items-center gap-1.5 font-medium text-warning">
            <Bot size={16} />
            {urgent.length === 1 ? "An agent is" : "Agents are"} waiting for your decision
          </h2>
          <ReviewRows reviews={urgent} onFilter={filter} onChanged={onChanged} />
        </section>
      )}
      {canCreate && <NewReview />}
      <section aria-label="Reviews" className="flex flex-col gap-3">
        <FilterBar
          filters={filters}
          facets={facets.data}
          waitingCount={overview.data.waiting}
          searching={filters.q !== shown.q && !list.error}
          onFilter={filter}
        />
        <ErrorNotice error={list.error} />
        {shown.view === "bin" && reviews.length > 0 && <BinNotice onEmptied={onChanged} />}
        <ReviewRows
          reviews={rest}
          query={shown.q}
          binned={shown.view === "bin"}
          onFilter={filter}
          onChanged={onChanged}
        />
        {reviews.length === 0 && <EmptyList filters={shown} canCreate={canCreate} />}
        <Pager browsing={browsing} nextCursor={shown.cursor === filters.cursor && nextCursor} />
      </section>
      <HomeKeys />
    </>
  );
}
