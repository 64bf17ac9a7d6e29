---@type Procedure
return {
  about = "How badly a failed task went, under the megatraveller task modifiers.",
  step = true,
  inputs = {
    { name = "task", type = "text", default = "astrogation" },
    {
      name = "rule",
      type = "table",
      about = "Its entry in tasks.ron.",
      default = data.tasks.lists.megatraveller.failure,
    },
    { name = "cautious", type = "boolean", default = false },
  },
  run = function(input)
    local count = input.rule.count - (input.cautious and data.tasks.caution or 0)
    local modifier = dice.lookup(data.tasks.slips, dice.roll(count .. "D6", "slip: " .. input.task))
    return { modifier = math.max(input.rule.least, math.min(modifier, input.rule.most)) }
  end,
}
