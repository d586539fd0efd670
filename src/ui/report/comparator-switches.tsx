import "./comparator-switches.css";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import {
  type Comparator,
  type ComparatorOptions,
  resolveComparator,
  type SwitchDefinition,
  type SwitchValue,
} from "../../core/comparator.ts";
import { groupBy } from "../../core/group-by.ts";
import { messageOf } from "../../core/input-error.ts";
import { Select, Tick } from "../components/fields.tsx";

interface SwitchProps<Definition = SwitchDefinition> {
  readonly definition: Definition;
  readonly value: SwitchValue | undefined;
  /** Throws when the value is refused. */
  readonly onChange: (value: SwitchValue) => void;
}

/**
 * A text field, since a number field drops a comma unseen and turns `0,9` into 9. What is refused
 * stays in it beside the reason, and the scores keep the last good value.
 */
function NumberInput({
  definition: { label, min, max },
  value,
  onChange,
}: SwitchProps<Extract<SwitchDefinition, { type: "number" }>>): ReactNode {
  const [typed, setTyped] = useState<{ text: string; problem?: string }>();
  function type(text: string): void {
    try {
      onChange(text.replace(",", "."));
      setTyped({ text });
    } catch (error) {
      setTyped({ text, problem: messageOf(error).replace(/^The switch .*"\. /, "") });
    }
  }
  function step(event: KeyboardEvent): void {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    const size = (max - min <= 1 ? 0.05 : 1) * (event.key === "ArrowUp" ? 1 : -1);
    type(String(Math.min(max, Math.max(min, Number((Number(value) + size).toFixed(6))))));
  }
  return (
    <>
      <label className="check">
        <input
          role="spinbutton"
          inputMode="decimal"
          aria-valuenow={Number(value)}
          aria-valuemin={min}
          aria-valuemax={max}
          onKeyDown={step}
          value={typed?.text ?? String(value)}
          aria-invalid={typed?.problem !== undefined}
          onBlur={() => setTyped(typed?.problem ? typed : undefined)}
          onChange={({ target }) => type(target.value)}
        />
        {label}
      </label>
      {typed?.problem && (
        <p
          className="refusal small"
          role="alert"
        >{`${typed.problem} The scores still use ${value}.`}</p>
      )}
    </>
  );
}

function Switch({ definition, value, onChange }: SwitchProps): ReactNode {
  switch (definition.type) {
    case "boolean":
      return (
        <Tick checked={value === true} onChange={onChange}>
          {definition.label}
        </Tick>
      );
    case "number":
      return <NumberInput definition={definition} value={value} onChange={onChange} />;
    case "choice":
      return (
        <label className="check">
          <Select options={definition.choices} value={String(value)} onChange={onChange} />
          {definition.label}
        </label>
      );
  }
}

interface ComparatorSwitchesProps {
  readonly options: ComparatorOptions;
  readonly value: Comparator;
  readonly onChange: (comparator: Comparator) => void;
}

/** The switches of a comparator that differ from its preset. */
export function changedSwitches(
  { presets }: ComparatorOptions,
  { preset, switches }: Comparator,
): [string, SwitchValue][] {
  return Object.entries(switches).filter(([name, value]) => presets[preset]?.[name] !== value);
}

/** For a wrapping row: the presets stay in it, and the switches open on a line of their own. */
export function ComparatorSwitches({
  options,
  value,
  onChange,
}: ComparatorSwitchesProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const presets = Object.keys(options.presets);
  const groups = groupBy(Object.entries(options.switches), ([, { group }]) => group ?? "Switches");
  if (presets.length < 2 && groups.size === 0) return null;
  const { nameMapping } = value;
  const changed = changedSwitches(options, value);

  function setSwitch(name: string, next: SwitchValue): void {
    const switches = { ...Object.fromEntries(changed), [name]: next };
    onChange(resolveComparator(options, { ...value, switches }));
  }

  return (
    <>
      <fieldset className="cluster" aria-label="Comparator">
        <span className="muted">Comparator</span>
        <span className="segments">
          {presets.map((preset) => (
            <button
              key={preset}
              type="button"
              aria-pressed={preset === value.preset}
              onClick={() => onChange(resolveComparator(options, { preset, nameMapping }))}
            >
              {preset}
            </button>
          ))}
        </span>
        {Object.keys(nameMapping).length > 0 && <span className="badge info">name mapping</span>}
        {groups.size > 0 && (
          <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            Switches{" "}
            {changed.length > 0 && <span className="badge warn">{changed.length} changed</span>}
            <span aria-hidden>{isOpen ? "▴" : "▾"}</span>
          </button>
        )}
      </fieldset>
      {isOpen && (
        <div key={value.preset} className="switches">
          {[...groups].map(([group, members]) => (
            <fieldset key={group}>
              <legend>{group}</legend>
              {members.map(([name, definition]) => (
                <Switch
                  key={name}
                  definition={definition}
                  value={value.switches[name]}
                  onChange={(next) => setSwitch(name, next)}
                />
              ))}
            </fieldset>
          ))}
        </div>
      )}
    </>
  );
}
