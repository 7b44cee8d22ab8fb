//! Formats that hold code: what counts as a change of the whole file, and what half of one does.

use shadowgraph_syntax::Watch;

use crate::table::{check_symbol, extract, symbols};

#[track_caller]
fn check_file(path: &str, frame: &str, table: &str) {
    check_symbol(&[path], 0, Watch::All, frame, table);
}

#[test]
fn markup_counts_in_every_component_but_its_layout_does_not() {
    for (path, frame) in [("a.vue", "<template>…</template>"), ("a.svelte", "…"), ("a.astro", "…")]
    {
        check_file(
            path,
            frame,
            r#"
            <p class="a b">Pay now</p> ≡ <p⏎class='a  b'⏎>⏎Pay⏎now⏎</p⏎> ≡ <p class="a b"><!-- Why. -->Pay now</p>
            ≠ <p class="a">Pay now</p> ≠ <p class="a b">Pay later</p> ≠ <b class="a b">Pay now</b>
            <p><br><Tag/></p> ≡ <p><br /><Tag></Tag></p> ≠ <p><br></p><Tag/> ≠ <p><Tag/><br></p>
            <pre>a b</pre> ≠ <pre>a  b</pre>
            <textarea></textarea> ≡ <textarea>⏎ </textarea> ≠ <textarea>a</textarea>
            <p style="top:0;left:.5em"/> ≡ <p style="top: 0; left: 0.5em;"/> ≠ <p style="top:0;left:5em"/>
            "#,
        );
        check_file(
            path,
            "<style>…</style>",
            "a{color:#FFF;font:'x'} ≡ a {⏎color: #fff; /* Why. */⏎font: \"x\";⏎} ≠ a{color:#FFE;font:'x'}
            a .b{} ≠ a.b{}",
        );
    }
}

#[test]
fn vue() {
    check_file(
        "a.vue",
        "…",
        r#"
        <script setup>let a=1</script><template>{{a+1}}</template>
        ≡ <template>{{ a + 1 }}</template>⏎<script setup>⏎let a = 1;⏎</script>
        ≠ <script>let a=1</script><template>{{a+1}}</template>
        ≠ <script setup>let a=1</script><template>{{a+2}}</template>
        <template>a{{b}}</template> ≠ <template>{{b}}a</template>
        <template><p :a='b("c")' @d="e();f()"/></template>
        ≡ <template><p v-bind:a="b('c')" v-on:d="⏎e();⏎f();⏎"/></template>
        ≡ <template><p :a="b(&quot;c&quot;)" @d="e();f()"/></template>
        ≠ <template><p :a='b("c")' @d.once="e();f()"/></template>
        ≠ <template><p a='b("c")' @d="e();f()"/></template>
        <template><p v-for="(a,i) in b"/></template> ≡ <template><p v-for="(a, i) of b"/></template>
        ≠ <template><p v-for="(i,a) in b"/></template>
        "#,
    );
}

#[test]
fn svelte() {
    check_file(
        "a.svelte",
        "…",
        r#"
        <A b={b} bind:c={c}/> ≡ <A {b} bind:c /> ≡ <A b="{b}" bind:c/> ≠ <A {b} c={c}/>
        {#if a}b{:else}c{/if} ≡ {#if a}⏎b⏎{:else}⏎c⏎{/if} ≠ {#if a}c{:else}b{/if} ≠ {#if a}b{/if}c
        {a} ≠ {@html a}
        {#await a then b}{/await} ≠ {#await a catch b}{/await}
        <script>let a</script> ≡ <script>let a // Not $a.⏎</script>
        "#,
    );
    let snippet = "{#snippet row(a)}<b>{a}</b>{/snippet}";
    let table = format!("{snippet} ≡ Total: {snippet}<hr> ≠ {}", snippet.replace("b>", "i>"));
    check_symbol(&["a.svelte"], 1, Watch::Default, "…", &table);
}

#[test]
fn astro() {
    check_file(
        "a.astro",
        "…",
        "{a.map(b=><p>{b}</p>)} ≡ {⏎a.map((b) => (⏎<p>{b}</p>⏎))⏎}{/* Why. */} ≠ {a.map(b=><i>{b}</i>)}
        <p>a {b}</p> ≡ <p>a{' '}⏎{b}</p> ≠ <p>a{'-'}{b}</p>",
    );
}

#[test]
fn a_notebook_changes_only_with_its_code() {
    check_file(
        "a.ipynb",
        r#"{"cells": [{"cell_type": "code", …}]}"#,
        r#"
        "source": ["a = 'é'\n", "!ls a"], "execution_count": 1
        ≡ "source": "a=\"\u00e9\"\r\n!ls  a", "execution_count": 2, "outputs": [{"text": "b"}]
        ≡ "source": "a = 'é'"}, {"cell_type": "markdown", "source": "Why."}, {"cell_type": "code", "source": "!ls a"
        ≠ "source": ["a = 'e'\n", "!ls a"] ≠ "source": ["a = 'é'\n", "!ls b"]
        "#,
    );
}

#[test]
fn views() {
    let table = "<p a='b'>[f(1,2)]<br/></p> ≡ <p⏎a=\"b\">⏎[ f(1, 2) ]⏎<br>⏎</p>
        ≠ <p a='c'>[f(1,2)]<br/></p> ≠ <p a='b'>[f(1,3)]<br/></p> ≠ <p a='b'><br/>[f(1,2)]</p>";
    for (path, open, close) in
        [("a.erb", "<%=", "%>"), ("a.blade.php", "{{", "}}"), ("a.cshtml", "@(", ")")]
    {
        check_file(path, "…", &table.replace('[', open).replace(']', close));
    }
    check_file("a.erb", "…", "<%= a %> ≡ <%# Why. %><%= a -%> ≠ <% a %> ≠ <%== a %>");
    check_file(
        "a.blade.php",
        "…",
        "{{ $a }} ≡ {{-- Why. --}}{{$a}} ≠ {!! $a !!}
        @can('a') b @endcan ≠ @cannot('a') b @endcan",
    );
    check_file("a.razor", "…", "@namespace A⏎<p/> ≠ @namespace B⏎<p/>");
    let method = "void F() { <b>a</b> } ≡ void F()⏎{⏎<b>⏎a⏎</b>⏎} ≠ void F() { <b>c</b> }";
    check_symbol(&["a.razor"], 2, Watch::Default, "@code { … }", method);
}

#[test]
fn what_is_not_closed_is_an_error_at_its_line() {
    for (path, text) in [
        ("a.vue", "<template>\n<p>{{ a </p>\n</template>"),
        ("a.vue", "<template>\n<p :a=\"b +\"/>\n</template>"),
        ("a.svelte", "<p>\n{a(\n</p>"),
        ("a.astro", "<p>\n<b a=\"c>\n</p>"),
        ("a.erb", "<p>\n<%= a\n</p>"),
        ("a.blade.php", "<p>\n@if ($a\n</p>"),
        ("a.razor", "<p>\n@(a\n</p>"),
    ] {
        assert_eq!(extract(path, text).first_error.map(|at| at.line), Some(2), "{path}: {text}");
    }
}

#[test]
fn a_broken_template_leaves_the_script_its_symbols() {
    let found = extract(
        "a.vue",
        "<template>\n<p a=\"\n</template>\n<script>\nfunction pay() {}\n</script>",
    );
    assert!(found.first_error.is_some());
    assert_eq!((found.symbols[1].name.simple(), found.symbols[1].start.line), ("pay", 5));
}

#[test]
fn a_file_can_stop_anywhere() {
    for (path, text) in [
        ("a.vue", "<template><p v-for='é in b' :[c]=d/>{{é}}</template><script>é</script>"),
        ("a.vue", "<template lang=pug>\np(é=\"b\"): i {{é}}\n  //é\n</template>"),
        ("a.svelte", "{#each é as b,c (d)}<A é=\"{`${é}\\é`}\" {/é/}/>{:else}{é}{/each}"),
        ("a.astro", "---\né\n---\n{é?<é b=`é`>{é}</é>:'é'}<!--é-->"),
        ("a.erb", "é<%%é<%-é-%><%#é%>"),
        ("a.blade.php", "é@if('é'){{é}}<x-é :a=\"é\">@@é@php é@endphp<?=é"),
        ("a.razor", "@using é\n@if(é){<é @é=\"é('é')\" é>é@é.é</é>@:é\n}else{@<é/>}<!--é-->@*é*@"),
    ] {
        for (end, _) in text.char_indices() {
            let lines = text[..end].split('\n').count() as u32;
            let found = extract(path, &text[..end]).symbols;
            assert!(found.iter().all(|it| it.start <= it.end && it.end.line <= lines), "{path}");
        }
    }
}

#[test]
fn markup_and_code_can_nest_deeper_than_a_stack() {
    for (path, level) in [("a.astro", "{a&&<p>"), ("a.razor", "@if(a){<p>")] {
        assert!(symbols(path, &level.repeat(2_000)).is_err(), "{path}");
    }
}
