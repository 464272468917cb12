import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { Dialog, DialogActions, type DialogProps } from "@/components/ui/dialog";

/** Shows a token or link the one time that it can be shown. */
export function SecretDialog({ label, secret, children, ...dialog }: DialogProps & { label: string; secret: string }) {
  return (
    <Dialog {...dialog}>
      <CodeBlock label={label} text={secret} />
      {children}
      <DialogActions>
        <Button variant="primary" onClick={dialog.onClose}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  );
}
