"use client";

import { CircleUser, LogOut, UserPen } from "lucide-react";
import { Link } from "@/components/ui/link";
import { MENU_ITEM, Popover } from "@/components/ui/popover";
import { useMe } from "@/lib/client/accounts/use-me";
import { changeSignIn, leaveForSignIn, sendJson } from "@/lib/client/http";
import { sentenceCase } from "@/lib/display/format";

const signOut = () => changeSignIn(() => sendJson("POST", "/api/auth/sign-out", {})).finally(leaveForSignIn);

export function AccountMenu() {
  const { me } = useMe();
  if (!me) return <span />;
  return (
    <Popover
      variant="ghost"
      icon={CircleUser}
      label={<span className="max-w-26 truncate">{me.name}</span>}
      className="w-56 p-1"
    >
      {(close) => (
        <>
          <div className="mb-1 border-b px-2 pt-1 pb-2">
            <p className="truncate font-medium">{me.email}</p>
            <p className="text-muted text-xs">{sentenceCase(me.role)}</p>
          </div>
          <Link href="/settings/account" className={MENU_ITEM} onClick={close}>
            <UserPen className="size-3.5" /> Account
          </Link>
          <button type="button" className={MENU_ITEM} onClick={signOut}>
            <LogOut className="size-3.5" /> Sign out
          </button>
        </>
      )}
    </Popover>
  );
}
