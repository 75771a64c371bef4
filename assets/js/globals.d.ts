interface Window {
  dash_component_api: { getLayout(id: string | object): { type: string } | undefined };
  dash_clientside: { set_props(id: string | object, props: object): void };
  Plotly?: Plotly;
}

interface Plotly {
  react(element: HTMLElement, data: object[], layout: object, config: object): Promise<unknown>;
  purge(element: HTMLElement): void;
}
