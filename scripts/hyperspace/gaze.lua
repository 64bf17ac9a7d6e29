local people = require("lib.people")
local strain = require("lib.strain")

---@type Procedure
return {
  about = "Someone aboard stares into eyes that show hyperspace, and saves against fatigue.",
  inputs = { { name = "who", type = "text", about = "Who stares. For a stranger, run `fatigue`." } },
  run = function(input)
    local person = people.named(input.who)
    strain.save(person, 1)
    return { level = strain.level(person.name) }
  end,
}
