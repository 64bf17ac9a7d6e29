local whereabouts = require("lib.whereabouts")

---@type Procedure
return {
  about = "Let time pass in real space. Each whole day gives a save to lose a level of fatigue.",
  run = function(input, base)
    whereabouts.expect_real_space()
    local before = time.now("aboard")
    base(input)
    run.aside("rest", { seconds = time.now("aboard") - before })
  end,
}
