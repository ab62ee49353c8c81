import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Menu } from "@/components/ui/menu";
import { Segmented } from "@/components/ui/segmented";
import type { Facets } from "@/lib/reviews/record/facets";
import type { ListView } from "@/lib/reviews/record/list-query";
import type { Filters } from "./filters";
import { SearchField } from "./search-field";

const STATUSES = [
  ["open", "In review"],
  ["changes-requested", "Changes requested"],
  ["approved", "Approved"],
] as const;

interface FilterBarProps {
  filters: Filters;
  facets: Facets;
  waitingCount: number;
  searching: boolean;
  onFilter: (changes: Filters) => void;
}

export function FilterBar(props: FilterBarProps): ReactNode {
  const { filters, facets, waitingCount, searching, onFilter } = props;
  const waiting = (
    <>
      Waiting for me
      {waitingCount > 0 && (
        <span className="rounded-full bg-accent px-1.5 text-xs text-on-accent">{waitingCount}</span>
      )}
    </>
  );
  return (
    <>
      <SearchField query={filters.q} busy={searching} onSearch={(q) => onFilter({ q })} />
      <div className="flex flex-wrap items-center justify-between gap-2">
        <div className="flex max-w-full overflow-x-auto">
          <Segmented<ListView>
            label="View"
            value={filters.view ?? "all"}
            onChange={(view) => onFilter({ view: view === "all" ? undefined : view })}
            options={[
              { value: "all", label: "All" },
              { value: "waiting", label: waiting },
              { value: "mine", label: "Mine" },
              { value: "archived", label: "Archive" },
              { value: "bin", label: "Bin" },
            ]}
          />
        </div>
        <div className="flex max-w-full flex-wrap gap-1">
          <FilterMenu
            name="Status"
            value={filters.status}
            choices={STATUSES}
            onChange={(status) => onFilter({ status })}
          />
          <FilterMenu
            name="Project"
            value={filters.project}
            choices={facets.projects.map((project) => [project, project])}
            onChange={(project) => onFilter({ project })}
          />
          <FilterMenu
            name="Tag"
            value={filters.tag}
            choices={facets.tags.map((tag) => [tag, tag])}
            onChange={(tag) => onFilter({ tag })}
          />
        </div>
      </div>
    </>
  );
}

interface FilterMenuProps<Value> {
  name: string;
  value: Value | undefined;
  choices: readonly (readonly [value: Value, label: string])[];
  onChange: (value: Value | undefined) => void;
}

function FilterMenu<Value extends string>(props: FilterMenuProps<Value>): ReactNode {
  const { name, value, choices, onChange } = props;
  if (!value && choices.length === 0) return null;
  const chosen = choices.find(([choice]) => choice === value)?.[1] ?? value;
  const items = [[undefined, `Any ${name.toLowerCase()}`] as const, ...choices].map(
    ([choice, label]) => ({ label, checked: choice === value, onSelect: () => onChange(choice) }),
  );
  return (
    <Menu
      groups={() => [{ items }]}
      trigger={
        <Button size="small" variant={value ? "secondary" : "ghost"}>
          <span className="max-w-48 truncate">{value ? `${name}: ${chosen}` : name}</span>
          <ChevronDown size={14} />
        </Button>
      }
    />
  );
}
