"""Prints the JSON Schema from which the plugin's TypeScript types are generated."""

import json
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from layoutsmith.bridge.figma.nodes import Snapshot
from layoutsmith.bridge.protocol import ClientMessage, ServerMessage


class Protocol(BaseModel):
    client: ClientMessage
    server: ServerMessage
    snapshot: Snapshot


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def tuple_schema(self, schema: Any) -> dict[str, Any]:
        """In the older notation, which is the one that json-schema-to-typescript reads."""
        described = super().tuple_schema(schema)
        described["items"] = described.pop("prefixItems")
        return described


if __name__ == "__main__":
    print(json.dumps(Protocol.model_json_schema(schema_generator=_Generator)))
