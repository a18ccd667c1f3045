---
id: 1
kg: 0.11
name: Tern, "arctic"
---
id: 2
kg: 1.5
name: "Möwe\n鴎"
---
id: 3
kg: -2.25
name: NO
