import * as decoding from "lib0/decoding";
import * as Y from "yjs";
import type { ReviewKind } from "@/lib/model/document";
import type { Entry } from "@/lib/model/entry";
import { SERVER } from "@/lib/model/entry-key";
import { ROOT, splitKey } from "../protocol";
import type { Draft } from "./draft";

/** What the guard needs to know of a review, apart from its room. */
export interface ReviewFacts {
  kind: ReviewKind;
  /** Each version's length in UTF-16 units, from version 1. */
  versionLengths: number[];
  erasedVersions: number[];
}

/** How much of a review's limits its authors have used. */
export interface Usage {
  entries: number;
  length: number;
}

export function addUsage(usage: Usage, entry: Entry | undefined, sign: 1 | -1): void {
  if (!entry || entry.author === SERVER) return;
  usage.entries += sign;
  for (const value of Object.values(entry)) {
    if (typeof value === "string") usage.length += sign * value.length;
  }
}

/** A room as committed: its document, and an index of it. */
export class RoomState {
  readonly doc = new Y.Doc();
  readonly root = this.doc.getMap<Entry>(ROOT);
  /** By id. */
  readonly entries = new Map<string, Entry>();
  /** The author of each id ever written. A deleted id stays theirs, so that they can undo. */
  readonly holders = new Map<string, string>();
  readonly usage: Usage = { entries: 0, length: 0 };
  facts: ReviewFacts = { kind: "plan", versionLengths: [], erasedVersions: [] };

  /** Applies updates that are laid end to end. Says whether they removed or replaced anything. */
  apply(updates: Uint8Array): { removed: boolean } {
    const decoder = decoding.createDecoder(updates);
    return this.change(() => {
      while (decoding.hasContent(decoder)) Y.readUpdate(decoder, this.doc);
    });
  }

  /** The same as applying the update that was just encoded from `draft`, without decoding it. */
  integrate({ originsFirst, heads }: Draft): { removed: boolean } {
    return this.change((transaction) => {
      for (const item of originsFirst) {
        item.parent = this.root;
        item.getMissing(transaction, this.doc.store); // Links it to its origin.
        item.integrate(transaction, 0);
      }
      for (const [key, { entry }] of heads) if (!entry) this.root.delete(key);
    });
  }

  private change(make: (transaction: Y.Transaction) => void): { removed: boolean } {
    return this.doc.transact((transaction) => {
      make(transaction);
      for (const keys of transaction.changed.values()) for (const key of keys) this.index(key!);
      return { removed: transaction.deleteSet.clients.size > 0 };
    });
  }

  private index(key: string): void {
    const [author, id] = splitKey(key);
    const entry = this.root.get(key);
    addUsage(this.usage, this.entries.get(id), -1);
    addUsage(this.usage, entry, 1);
    this.holders.set(id, author);
    if (entry) this.entries.set(id, entry);
    else this.entries.delete(id);
  }
}
