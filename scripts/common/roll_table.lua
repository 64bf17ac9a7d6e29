-- `jumptape roll TABLE` and `jumptape odds TABLE` come here.
---@type Procedure
return {
  about = "Roll on any table that has dice.",
  inputs = {
    {
      name = "table",
      choices = function()
        return dice.tables()
      end,
    },
    { name = "modifier", type = "integer", default = 0 },
  },
  run = function(input)
    return { row = dice.consult(input.table, { modifier = input.modifier }) }
  end,
}
