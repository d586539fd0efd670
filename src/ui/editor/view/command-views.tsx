import type { ReactNode } from "react";
import { groupBy } from "../../../core/group-by.ts";
import { Dialog } from "../../components/dialog.tsx";
import { COMMANDS, type Command, type CommandContext, isAvailable } from "../model/commands.ts";

const MOUSE = [
  ["Draw a box", "Drag on the page"],
  ["Move or resize", "Drag a box or a handle"],
  ["Select several", "Shift and click"],
  ["Zoom", "Ctrl and wheel"],
  ["Pan", "Wheel, or Space and drag"],
] as const;

function keysOf({ keys }: Command): readonly string[] {
  const [first = ""] = keys;
  return keys.length === 4 ? [first.replace("Up", "arrows")] : keys;
}

export function Toolbar({ context }: { readonly context: CommandContext }): ReactNode {
  return (
    <div className="editor-tools" role="toolbar" aria-label="Editing tools">
      {COMMANDS.filter(({ button }) => button).map((command) => (
        <button
          key={command.label}
          type="button"
          className="quiet"
          aria-label={/\w/.test(command.button ?? "") ? undefined : command.label}
          title={`${command.label} (${command.keys[0]})`}
          aria-pressed={command.isPressed?.(context)}
          disabled={!isAvailable(command, context)}
          // The focus stays where it is, so that Enter still means "edit".
          onMouseDown={(event) => event.preventDefault()}
          onClick={({ detail }) => (detail <= 1 || command.repeats) && command.run(context, "")}
        >
          {command.button}
        </button>
      ))}
    </div>
  );
}

export function HelpSheet({ onClose }: { readonly onClose: () => void }): ReactNode {
  return (
    <Dialog title="Keyboard and mouse" onClose={onClose}>
      <div className="help-sheet">
        {[...groupBy(COMMANDS, ({ group }) => group)].map(([group, commands]) => (
          <section key={group}>
            <h3>{group}</h3>
            {commands.map((command) => (
              <p key={command.label}>
                <span className="spacer">{command.label}</span>
                {keysOf(command).map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </p>
            ))}
          </section>
        ))}
        <section>
          <h3>Mouse</h3>
          {MOUSE.map(([what, how]) => (
            <p key={what}>
              <span className="spacer">{what}</span>
              <span className="muted">{how}</span>
            </p>
          ))}
        </section>
      </div>
    </Dialog>
  );
}
