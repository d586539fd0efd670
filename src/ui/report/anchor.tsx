import { type ComponentType, type CSSProperties, createContext, type ReactNode, use } from "react";

interface AnchorProps {
  readonly to: string;
  readonly style?: CSSProperties;
  readonly "aria-current"?: "page" | undefined;
  readonly children: ReactNode;
}

/** The web app provides its router's link. The offline report has plain ones. */
export const LinkContext = createContext<ComponentType<AnchorProps>>(({ to, ...rest }) => (
  <a href={to} {...rest} />
));

export function Anchor(props: AnchorProps): ReactNode {
  const Link = use(LinkContext);
  return <Link {...props} />;
}
