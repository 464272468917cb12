import { ChangeHistory } from "@/components/coverage/changes";
import { ItemFilterBar } from "@/components/coverage/item-filter-bar";
import { SelectedItem } from "@/components/coverage/item-panel";
import { HooksFrame } from "@/components/hooks/hooks-frame";

export const metadata = { title: "Settings changes" };

export default function SettingsChangesPage() {
  return (
    <HooksFrame>
      <ItemFilterBar />
      <ChangeHistory />
      <SelectedItem />
    </HooksFrame>
  );
}
