import { Archive, CircleCheck, FileText, SearchX, Trash2 } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import type { ListView } from "@/lib/reviews/record/list-query";
import type { Filters } from "./filters";

const START = "Paste a plan above, or have your agent send one with “planroom submit”.";

const VIEWS: Record<ListView, ComponentProps<typeof EmptyState>> = {
  all: { icon: FileText, title: "No reviews yet", children: START },
  mine: { icon: FileText, title: "You have no reviews", children: START },
  waiting: {
    icon: CircleCheck,
    title: "Nothing is waiting for you",
    children: "A review shows here when someone asks for your verdict.",
  },
  archived: {
    icon: Archive,
    title: "The archive is empty",
    children: "Archive a finished review from its menu. Search still finds it.",
  },
  bin: {
    icon: Trash2,
    title: "The bin is empty",
    children: "A deleted review stays here until you restore or erase it.",
  },
};

export function EmptyList(props: { filters: Filters; canCreate: boolean }): ReactNode {
  const { q, view = "all", status, project, tag, cursor } = props.filters;
  if (q || status || project || tag || cursor) {
    return (
      <EmptyState icon={SearchX} title="No reviews match">
        {q ? "Try fewer words, or part of a word." : "Try another filter."}
      </EmptyState>
    );
  }
  const { children, ...heading } = VIEWS[view];
  return (
    <EmptyState {...heading}>
      {children === START && !props.canCreate ? "Your team’s reviews will show here." : children}
    </EmptyState>
  );
}
