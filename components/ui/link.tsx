import NextLink from "next/link";
import type { ComponentProps } from "react";

/** A list can hold hundreds of links, so a page is fetched only when it is opened. */
export const Link = (props: ComponentProps<typeof NextLink>) => <NextLink prefetch={false} {...props} />;
