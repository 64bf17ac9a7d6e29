-- Your version of `$NAME`. As it stands it changes nothing: `base` runs the one beneath it, which
-- `jumptape rules show $NAME.lua` prints. It has that one's inputs, and may add more.
---@type Procedure
return {
  -- inputs = { { name = "blessed", type = "boolean", default = false } },
  run = function(input, base)
    -- Before it: change an input, or add to a roll by its label.
    -- dice.modify("LABEL", 1, "why")

    local result = base(input)

    -- After it: look at the result, and add to what happened.
    -- ledger.pay("tolls", 500)
    return result
  end,
}
