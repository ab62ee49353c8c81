import { Search } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Input } from "@/components/ui/field";
import { Spinner } from "@/components/ui/spinner";

export const SEARCH_ID = "search";
const PAUSE_MS = 150;

interface SearchFieldProps {
  query: string | undefined;
  busy: boolean;
  onSearch: (query: string | undefined) => void;
}

/** Searches at each pause in typing. */
export function SearchField({ query, busy, onSearch }: SearchFieldProps): ReactNode {
  const [text, setText] = useState(query ?? "");
  useEffect(() => {
    const typed = text.trim() || undefined;
    if (typed === query) return;
    const timer = setTimeout(() => onSearch(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, query, onSearch]);

  return (
    <div role="search" className="relative">
      <span className="pointer-events-none absolute inset-y-0 left-2.5 flex items-center text-muted">
        {busy ? <Spinner /> : <Search size={15} />}
      </span>
      <Input
        id={SEARCH_ID}
        type="search"
        aria-label="Search"
        placeholder="Search titles, text and comments"
        maxLength={500}
        value={text}
        onChange={(event) => setText(event.target.value)}
        className="pl-8"
      />
    </div>
  );
}
