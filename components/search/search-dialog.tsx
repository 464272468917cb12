import { lazy, Suspense, useState } from "react";
import { Modal } from "@/components/ui/dialog";
import { SearchField } from "./search-field";

export const loadResults = () => import("./search-results");
const SearchResults = lazy(loadResults);

/** Takes text at once. While the rest loads, a letter would otherwise be lost, or act as the page's shortcut. */
export function SearchDialog({ onClose }: { onClose: () => void }) {
  const [typed, setTyped] = useState("");
  return (
    <Modal label="Search" onClose={onClose} className="max-w-2xl">
      <Suspense fallback={<SearchField value={typed} onValueChange={setTyped} />}>
        <SearchResults typed={typed} onType={setTyped} onClose={onClose} />
      </Suspense>
    </Modal>
  );
}
