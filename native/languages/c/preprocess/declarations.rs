//! Walks the declarations of a file, a namespace or a class.

use std::ops::Range;

use super::draft::Draft;
use super::words::{self, looks_like_macro};
use crate::c::lexer::Kind;

/// Declarations that are still to be cleaned. A list of them keeps deep nesting off the stack.
pub struct Region<'t> {
    tokens: Range<usize>,
    /// The name of the class that they are members of, which is empty if it has none.
    class: Option<&'t str>,
}

impl<'t> Draft<'t> {
    pub fn clean_declarations(&mut self) {
        let mut pending = vec![Region { tokens: 0..self.code.len(), class: None }];
        while let Some(region) = pending.pop() {
            let mut at = region.tokens.start;
            while at < region.tokens.end {
                at = self.clean_declaration(at, &region, &mut pending).max(at + 1);
            }
        }
    }

    /// Returns where the next one starts.
    fn clean_declaration(
        &mut self,
        start: usize,
        region: &Region<'t>,
        pending: &mut Vec<Region<'t>>,
    ) -> usize {
        if let Some(after) = self.clean_opening(start, region) {
            return after;
        }
        let head = self.head(start, region.class);
        let mut at = head.end;
        // What seemed to be one more macro was the name of the function that has this body.
        self.found.is_misread |= self.text(at) == "{" && at > start && self.before(at) == ")";
        if let Some(name) = head.declared().filter(|name| name.len() == 1 && !head.is_typed())
            && self.text(at) == "("
            && region.class != Some(self.text(name.start))
        {
            self.hide_macros(&head);
            return self.clean_macro_declaration(start, name.start, region, pending);
        }
        self.hide_macros(&head);
        match self.text(at) {
            word if words::is_tag(word) => {
                let Some(after) = self.type_body(at, pending) else { return at + 1 };
                at = self.clean_after_type(after, (start..at).any(|it| self.text(it) == "typedef"));
            }
            "operator" => {
                let parameters = (at + 2..region.tokens.end).find(|&it| self.text(it) == "(");
                at = parameters.unwrap_or(at);
            }
            "~" => at += 2,
            // A field that is only padding.
            ":" if !head.is_typed()
                && self.is(at + 1, Kind::Number)
                && self.text(at + 2) == ";" =>
            {
                self.hide(start..at + 2);
                return at + 2;
            }
            "(" if self.opens_declarator(at) => at = self.clean_parenthesized(at),
            "(" | ";" | "=" | "," | "[" | ":" | "{" => {}
            _ => return at,
        }
        let is_function = self.text(at) == "(";
        if is_function {
            at = self.clean_parameters(at);
            if self.text(at) == "=" && self.text(at + 1) == "delete" && region.class.is_none() {
                self.hide(at..at + 2);
                at += 2;
            }
        }
        self.clean_rest(at..region.tokens.end, is_function, pending)
    }

    /// What has no head: labels, namespaces and the like.
    fn clean_opening(&mut self, at: usize, region: &Region) -> Option<usize> {
        let is_label = |word| matches!(word, "signals" | "slots") || looks_like_macro(word);
        let next = self.text(at + 1);
        match self.text(at) {
            word if words::is_access(word) && is_label(next) => {
                self.hide(at + 1..at + 2);
                Some(at + 3)
            }
            word if words::is_access(word) => Some(at + 2),
            word if is_label(word) && next == ":" && !self.is(at + 2, Kind::Number) => {
                self.hide(at..at + 2);
                Some(at + 2)
            }
            "template" if next == "<" => {
                let after = self.after_angles(at + 1)?;
                self.hide_nameless_pointers(at + 2..after);
                Some(self.clean_after_template_head(at, after))
            }
            "extern" | "template" if next == "template" || self.text(at) == "template" => {
                // An explicit instantiation declares nothing new.
                let end = self.outermost(at..region.tokens.end).find(|&it| self.text(it) == ";")?;
                self.hide(at..end);
                Some(end + 1)
            }
            "extern" if self.is(at + 1, Kind::String) => {
                Some(at + 2 + usize::from(self.text(at + 2) == "{"))
            }
            "inline" if next == "namespace" => Some(at + 1),
            "namespace" => {
                let name_end = self.after_name(at + 1);
                let open = self.outermost(name_end..region.tokens.end).take(4);
                let open = { open }.find(|&it| matches!(self.text(it), "{" | "="))?;
                self.hide(name_end..open);
                (self.text(open) == "{").then_some(open + 1)
            }
            "using" | "static_assert" | "concept" => {
                let end = self.outermost(at..region.tokens.end).find(|&it| self.text(it) == ";")?;
                if next == "enum" {
                    self.hide(at..end + 1);
                } else if self.before(end) == "..." {
                    self.hide(end - 1..end);
                }
                Some(end)
            }
            _ => None,
        }
    }

    /// Where the body opens, if `struct` or the like starts a definition here.
    pub fn body_of_type(&self, tag: usize) -> Option<usize> {
        let mut at = tag + 1 + usize::from(matches!(self.text(tag + 1), "class" | "struct"));
        let mut plain_names = 0;
        while self.is_name(at) {
            let is_macro = looks_like_macro(self.text(at));
            plain_names += usize::from(!is_macro && self.text(at) != "final");
            let is_attribute = is_macro && plain_names == 0 && self.is_name(self.after_call(at));
            at = if is_attribute { self.after_call(at) } else { self.after_name(at) };
        }
        if self.text(at) == ":" {
            let mut later = self.outermost(at..self.code.len());
            at = later.find(|&it| matches!(self.text(it), "{" | ";" | ")" | "}"))?;
        }
        (self.text(at) == "{").then_some(at)
    }

    /// Cleans the head of a type's definition, and returns what follows its body.
    pub fn type_body(&mut self, tag: usize, pending: &mut Vec<Region<'t>>) -> Option<usize> {
        let open = self.body_of_type(tag)?;
        let (mut names, mut at) = (Vec::new(), tag + 1);
        while at < open && self.text(at) != ":" {
            let end = self.after_name(at).max(self.after_call(at));
            names.extend((self.is_name(at) && self.text(at) != "final").then_some(at..end));
            at = end;
        }
        let is_plain = |name: &Range<usize>| !looks_like_macro(self.text(name.start));
        let own = names.iter().rposition(is_plain).or(names.len().checked_sub(1));
        let own = own.map(|index| names.remove(index));
        names.into_iter().for_each(|name| self.hide(name));
        let computed = self.outermost(at..open).filter(|&it| self.text(it) == "decltype");
        for base in Vec::from_iter(computed) {
            self.fuse(base..base + 1);
            self.hide(base + 1..self.after_call(base));
        }
        let after = self.after(open);
        if self.text(tag) == "enum" {
            self.clean_enumerators(open);
        } else {
            let parts = own.into_iter().flatten().take_while(|&it| self.text(it) != "<");
            let class = Some(parts.last().map_or("", |last| self.text(last)));
            pending.push(Region { tokens: open + 1..after - 1, class });
        }
        Some(after)
    }

    fn clean_enumerators(&mut self, open: usize) {
        for item in self.items(open) {
            let value = self.outermost(item.clone()).find(|&at| self.text(at) == "=");
            let end = value.unwrap_or(item.end);
            let is_bare = |&at: &usize| self.is_name(at) && self.text(at + 1) != "(";
            let name = self.outermost(item.start..end).find(is_bare);
            match name {
                Some(name) => {
                    self.hide(item.start..name);
                    self.hide(name + 1..end);
                }
                None => self.hide(item.start..item.end + usize::from(self.text(item.end) == ",")),
            }
            (end..item.end).for_each(|at| self.clean_operand(at));
        }
    }

    /// `} PACKED;` and `} PACKED name;`.
    fn clean_after_type(&mut self, at: usize, is_typedef: bool) -> usize {
        let after = self.after_call(at);
        let is_attribute = self.is_name(after) || self.text(after) == ";" && !is_typedef;
        if !(looks_like_macro(self.text(at)) && is_attribute) {
            return at;
        }
        self.hide_suffix(at..after);
        after
    }

    /// `NAME(…)` with no type before it, which only a macro or an old `main` can be.
    fn clean_macro_declaration(
        &mut self,
        start: usize,
        name: usize,
        region: &Region<'t>,
        pending: &mut Vec<Region<'t>>,
    ) -> usize {
        let after = self.after_call(name);
        if self.partner(name + 1).is_none() {
            return after;
        }
        if self.text(after) != "{" {
            let ends = |&at: &usize| matches!(self.text(at), ";" | "{") && self.before(at) != "=";
            let end = self.outermost(after..region.tokens.end).find(ends).unwrap_or(after);
            if self.text(end) == ";" {
                self.hide(start..end);
                return end;
            }
            self.hide(after..end);
        }
        // The first two arguments are left to name what the macro defines.
        let arguments = self.items(name + 1);
        let is_word = |it: &&Range<usize>| it.len() == 1 && self.is_name(it.start);
        let kept = arguments.iter().take(2).take_while(is_word).count();
        match arguments.first() {
            Some(first) if kept == 0 => {
                self.fuse(first.clone());
                self.hide(first.end..after - 1);
            }
            Some(_) => self.hide(arguments[kept - 1].end..after - 1),
            None => {}
        }
        self.clean_rest(after..region.tokens.end, true, pending)
    }

    /// `(WINAPI *name)`, or `(name)`, which keeps a macro of that name from expanding.
    fn clean_parenthesized(&mut self, open: usize) -> usize {
        let after = self.after(open);
        if after == open + 3 && self.is_name(open + 1) {
            self.hide(open..open + 1);
            self.hide(after - 1..after);
        } else if self.is_name(open + 1) && (self.text(open + 2) == "*" || self.is_name(open + 2)) {
            self.hide(open + 1..open + 2);
        } else if let Some(star) = (open + 2..after).find(|&at| self.text(at) == "*")
            && self.before(star) == "::"
        {
            self.hide(open + 1..star);
        }
        after
    }

    /// The grammar cannot read `class P = T *`, or `enable_if_t<…> * = nullptr`.
    fn hide_nameless_pointers(&mut self, tokens: Range<usize>) {
        for at in tokens {
            if matches!(self.text(at), "*" | "&") && matches!(self.text(at + 1), "=" | "," | ">") {
                self.hide(at..at + 1);
            }
        }
    }

    /// Returns what follows them, and the macros after them.
    fn clean_parameters(&mut self, open: usize) -> usize {
        let parameters = self.items(open);
        if self.text(open + 1) == "this" && self.is(open + 2, Kind::Word) {
            self.hide(open + 1..open + 2);
        }
        for parameter in &parameters {
            // A pointer to a member, as in `int Class::*field`.
            let member =
                parameter.clone().find(|&at| self.text(at) == "::" && self.text(at + 1) == "*");
            if let Some(at) = member.filter(|&at| self.is_name(at - 1)) {
                self.hide(at - 1..at + 1);
                continue;
            }
            let head = self.head(parameter.start, None);
            if matches!(self.text(head.end), "," | ")" | "=" | "[" | "(") {
                self.hide_macros(&head);
            }
            if self.text(head.end) == "=" && self.before(head.end) == "*" {
                self.hide(head.end - 1..head.end);
            }
            if self.opens_declarator(head.end) {
                self.clean_parenthesized(head.end);
            } else if self.text(head.end) == "(" && head.is_typed() {
                // `Object *UNUSED(name)`.
                self.hide(head.end..self.after(head.end));
            } else if self.text(head.end) == "=" && self.text(head.end + 1) == "{" {
                self.replace(head.end + 1..parameter.end, b'0');
            }
        }
        let mut at = self.after(open);
        if parameters.iter().all(|each| each.len() == 1)
            && let Some(body) = self.after_old_parameters(at, &parameters)
        {
            self.hide(at..body);
            return body;
        }
        loop {
            let after = self.after_call(at);
            match self.text(at) {
                "const" | "volatile" | "&" | "&&" | "override" | "final" | "noexcept" | "throw" => {
                }
                _ if self.is_name(at) => self.hide(at..after),
                _ => return at,
            }
            at = after;
        }
    }

    /// Where the body opens, if the parameters are declared before it, as they were before C89.
    fn after_old_parameters(&self, start: usize, names: &[Range<usize>]) -> Option<usize> {
        let first = self.text(names.first()?.start);
        let later = self.outermost(start..self.code.len()).take(names.len() * 8);
        let open = { later }.find(|&at| self.text(at) == "{")?;
        let declares_first =
            self.is(start, Kind::Word) && (start..open).any(|at| self.text(at) == first);
        (self.before(open) == ";" && declares_first).then_some(open)
    }

    /// Initializers, further declarators and a body. Returns where the next declaration starts.
    fn clean_rest(
        &mut self,
        tokens: Range<usize>,
        is_function: bool,
        pending: &mut Vec<Region<'t>>,
    ) -> usize {
        let is_last = |&at: &usize| match self.text(at) {
            "{" => is_function && !matches!(self.text(self.after(at)), "," | "{" | "catch"),
            text => matches!(text, ";" | "}"),
        };
        let end =
            self.outermost(tokens.clone()).find(is_last).map_or(tokens.end, |at| self.after(at));
        if self.text(tokens.start) == "[" {
            let after = self.outermost(tokens.start..end).find(|&at| self.text(at) != "[");
            let attribute = after.filter(|&at| self.is_name(at));
            attribute.into_iter().for_each(|at| self.hide(at..self.after_call(at)));
        }
        self.clean_code(tokens.start..end, pending);
        end
    }
}
